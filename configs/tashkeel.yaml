# The shipped diacritizer.
task: tashkeel
folder: runs/tashkeel
data:
  train:
    - {path: ../shared/data/tashkeel/train/classical-abbad.txt.bz2, weight: 1}
    - {path: ../shared/data/tashkeel/train/classical-books.txt.bz2, weight: 1}
    - {path: ../shared/data/tashkeel/train/modern-literary.txt.bz2, weight: 1}
    - {path: ../shared/data/tashkeel/train/modern-books.txt.bz2, weight: 2, last_weight: 3}
    - {path: ../shared/data/tashkeel/train/modern-children.txt.bz2, weight: 2, last_weight: 5}
    - {path: ../shared/data/tashkeel/train/modern-stories.txt.bz2, weight: 4, last_weight: 10}
  last_phase: 0.15
  validation:
    - ../shared/data/tashkeel/val/fadel.txt
    - ../shared/data/tashkeel/val/children.txt
network: {kind: lexical, embedding: 64, hidden: 192, layers: 2, dropout: 0.1}
optimizer: {kind: adamw, learning_rate: 0.003, weight_decay: 0.05}
scheduler: {kind: linear, warmup: 0.02}
training: {steps: 24000, batch_size: 2048, precision: bf16, check_every: 2000}
evaluation:
  test:
    - ../shared/data/tashkeel/test/fadel.txt
    - ../shared/data/tashkeel/test/sadeed-modern.txt
    - ../shared/data/tashkeel/test/wikinews.txt
    - ../shared/data/tashkeel/test/children.txt

# The reference network: letters, two bidirectional LSTM layers and a linear layer. It is measured, and not shipped.
task: tashkeel
folder: runs/tashkeel-reference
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
network: {kind: reference, embedding: 100, hidden: 256, layers: 2}
optimizer: {kind: adamw, learning_rate: 0.004, weight_decay: 0.01}
scheduler: {kind: linear, warmup: 0.02}
training: {steps: 8000, batch_size: 512, precision: bf16, check_every: 4000}
evaluation:
  test:
    - ../shared/data/tashkeel/test/fadel.txt
    - ../shared/data/tashkeel/test/sadeed-modern.txt
    - ../shared/data/tashkeel/test/wikinews.txt
    - ../shared/data/tashkeel/test/children.txt

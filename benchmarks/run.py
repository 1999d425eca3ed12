"""Print the tables of docs/figures.md."""

import argparse
import tempfile
from pathlib import Path

from agreement import report_agreement, report_cases
from huggingface_hub import snapshot_download
from peer import MODEL
from speed import report_speed

PARTS = ["cases", "speed", "agreement"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder with yardstick.py, cases/ and data/")
    parser.add_argument("--only", choices=PARTS)
    parser.add_argument("--no-peer", action="store_true", help="leave the peer out of the agreement table")
    options = parser.parse_args()
    if options.only != "cases":  # once, so that the peer is never timed while it downloads
        snapshot_download(MODEL, allow_patterns=["*.json", "model.safetensors", "*.model"], ignore_patterns=["onnx/*"])
    with tempfile.TemporaryDirectory() as scratch:
        reports = {
            "cases": lambda: report_cases(options.shared),
            "speed": lambda: report_speed(options.shared, Path(scratch)),
            "agreement": lambda: report_agreement(options.shared, Path(scratch), with_peer=not options.no_peer),
        }
        for part in [options.only] if options.only else PARTS:
            reports[part]()
            print()


if __name__ == "__main__":
    main()

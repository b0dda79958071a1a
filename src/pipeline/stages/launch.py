"""What every rule runs. It is run by its path, since a conda environment lacks this package."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[2]))

if __name__ == "__main__":
    from pipeline.stages.process import main

    sys.exit(main())

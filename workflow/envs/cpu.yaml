# For `--sdm conda`. The packages are those of pyproject.toml that jobs import.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pytorch-cpu=2.13
  # Jobs import these first. From PyPI, they would load the system's libstdc++, too old for this torch.
  - numpy>=2.0
  - pyarrow>=18
  - pip
  - pip:
      - ctranslate2>=4.9
      - filelock>=3.16
      - ftfy>=6.3
      - huggingface-hub>=1.0
      - jinja2>=3.1
      - nltk>=3.9
      - numba>=0.61
      - platformdirs>=4.3
      - pooch>=1.8
      - py-rattler>=0.30
      - pydantic>=2.10
      - pypdfium2>=5.16
      - pyyaml>=6
      - requests>=2.32
      - safetensors>=0.5
      - spacy>=3.8,<3.9
      - tokenizers>=0.22
      - transformers>=5.0

# For `--sdm conda`, in the rules that use a GPU. PyPI's torch brings CUDA with it, and installs on
# a login node that has no GPU.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pip
  - pip:
      - ctranslate2>=4.9
      - filelock>=3.16
      - ftfy>=6.3
      - huggingface-hub>=1.0
      - jinja2>=3.1
      - nltk>=3.9
      - numba>=0.61
      - numpy>=2.0
      - platformdirs>=4.3
      - pooch>=1.8
      - py-rattler>=0.30
      - pyarrow>=18
      - pydantic>=2.10
      - pypdfium2>=5.16
      - pyyaml>=6
      - requests>=2.32
      - safetensors>=0.5
      - spacy>=3.8,<3.9
      - tokenizers>=0.22
      - torch==2.13.0
      - transformers>=5.0

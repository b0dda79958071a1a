# The profile for `snakemake --profile slurm`. docs/cluster.md explains it.
executor: slurm

set-resources:
  train: &gpu
    slurm_partition: gpu  # your cluster's GPU partition; `sinfo` lists them
  tune: *gpu
  embed_shard: *gpu
  predict_neural_shard: *gpu
  entail_shard: *gpu

# For all jobs. Without a partition here, those with no GPU go to the cluster's default one.
# default-resources:
#   slurm_account: my-project
#   slurm_partition: cpu

jobs: 50  # submitted at one time
max-threads: 4  # cores for each GPU job
local-cores: 2  # for downloads and small steps, on the host where Snakemake runs
retries: 2  # each asks for more memory and time, and training resumes
keep-going: true
latency-wait: 60  # seconds for a node's output to show on a shared file system

slurm-status-command: squeue  # works with no accounting database, unlike sacct
slurm-init-seconds-before-status-checks: 10

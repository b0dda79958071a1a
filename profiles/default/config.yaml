# Snakemake always loads this profile.
rerun-incomplete: true  # a job that was killed starts again

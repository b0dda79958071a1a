"""The part of the plan that gathers what the report shows."""

from typing import Any

from pipeline.stages import paths
from pipeline.stages.jobs import Job, make_job
from pipeline.stages.plan import Plan
from pipeline.stages.wanted import Wanted


def report_job(plan: Plan, wanted: Wanted) -> Job:
    read: list[str] = []

    def path(pattern: str, **where: str) -> str:
        read.append(pattern.format(**where))
        return read[-1]

    def system_files(dataset: str, system: str) -> dict[str, Any]:
        runs, where = plan.models.runs(dataset, system)[0], {"dataset": dataset, "split": "test"}
        sorting = plan.config.views[plan.config.view_of(system)].sorted
        source = plan.config.query_of(system) or (sorting and sorting.query)
        return {
            "uses_reference": plan.models.uses_reference(system),
            "predictions": path(paths.PREDICTIONS, system=runs[0], **where),
            "scores": [path(paths.SCORES, system=run, **where) for run in runs],
            "queries": source and path(paths.QUERIES, source=source, **where),
        }

    def split_files(dataset: str, split: str, has_overlap: bool) -> dict[str, Any]:
        patterns = {"documents": paths.DOCUMENTS, "dropped": paths.DROPPED}
        patterns |= {"overlap": paths.OVERLAP} if has_overlap else {}
        return {key: path(own, dataset=dataset, split=split) for key, own in patterns.items()}

    datasets = []
    for name in dict.fromkeys(experiment.dataset for experiment in plan.config.experiments):
        experiments = [own for own in plan.config.experiments if own.dataset == name]
        systems = list(dict.fromkeys(system for own in experiments for system in own.systems))
        baselines = [own.baseline for own in experiments if own.baseline]
        models = {own.model: path(own.folder) for own in wanted.trained if own.dataset == name}
        files = plan.files[name]
        used = ("train", "validation", "test") if models else ("train", "test")
        datasets.append(
            {
                "name": name,
                "format": files.dataset.format,
                "demonstration": files.dataset.demonstration,
                "baseline": [*baselines, *["lead"] * ("lead" in systems), *systems][0],
                "systems": {system: system_files(name, system) for system in systems},
                "splits": {
                    split: split_files(name, split, split != "train" and "train" in files.splits)
                    for split in used
                    if split in files.splits
                },
                "models": models,
            }
        )
    inputs = {"table": paths.TABLE, "read": sorted(set(read))}
    return make_job("report", inputs, datasets=datasets, seed=plan.config.seed)

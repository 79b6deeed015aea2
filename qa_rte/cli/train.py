"""`qa-rte train`."""

from pathlib import Path
from typing import Any

import click

from qa_rte.cli.files import check_outputs
from qa_rte.cli.labelled import (
    ROLES,
    LabelledFiles,
    labels_option,
    print_evaluation,
    report_option,
    save_report,
)
from qa_rte.cli.options import (
    analyzer_option,
    file_layout_options,
    jobs_option,
    json_option,
    open_model,
    resources_option,
    scheduler_option,
)
from qa_rte.cli.output import print_json, print_line, progress
from qa_rte.corpora.columns import ReadOptions
from qa_rte.corpora.labels import Labels


@click.command()
@click.argument("paths", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "--out", type=click.Path(dir_okay=False, path_type=Path), metavar="MODEL", help="Where to save the model."
)
@click.option(
    "--cv",
    type=click.IntRange(min=2),
    metavar="N",
    help="Estimate its quality on N folds that never split a question or a text.",
)
@click.option("--base", default="fast", show_default=True, metavar="NAME|PATH", help="The model to build on.")
@click.option(
    "--encoder", metavar="FOLDER|hf:OWNER/NAME", help="Add this cross-encoder to the base (the neural extra)."
)
@click.option(
    "--classifier",
    type=click.Choice(["blend", "logistic", "trees", "mlp"]),
    default="blend",
    show_default=True,
    help="What to fit beside the base; blend is logistic and trees.",
)
@click.option(
    "--prior",
    type=click.FloatRange(0, 1, min_open=True, max_open=True),
    help="The share of entailments to calibrate for.  [default: the file's, within 1/3 to 2/3]",
)
@click.option(
    "--seed",
    type=click.IntRange(0, 2**32 - 1),
    default=0,
    show_default=True,
    metavar="N",
    help="For folds and fitting.",
)
@report_option
@json_option
@analyzer_option
@resources_option
@jobs_option
@scheduler_option
@labels_option
@file_layout_options(*ROLES)
def train(
    paths: tuple[str, ...],
    out: Path | None,
    cv: int | None,
    base: str,
    encoder: str | None,
    classifier: str,
    prior: float | None,
    seed: int,
    report: Path | None,
    as_json: bool,
    analyzer: str | None,
    resources: bool,
    jobs: int,
    scheduler: str | None,
    labels: Labels,
    reading: ReadOptions,
) -> None:
    """Train a model on labelled pairs, or questions and candidates."""
    if not (out or cv):
        raise click.UsageError("give --out to save the model, --cv to measure it, or both")
    if report and not cv:
        raise click.UsageError("--report needs --cv")
    if out and report and out.resolve() == report.resolve():
        raise click.UsageError("--out and --report name the same file")
    check_outputs([out, report], paths)

    import numpy as np

    from qa_rte.corpora.evaluation import Evaluation
    from qa_rte.corpora.reader import Corpus
    from qa_rte.engine import Engine
    from qa_rte.models.file import save_model
    from qa_rte.models.parallel import workers
    from qa_rte.models.training import Trainer, TrainingSet, check_classes

    files = LabelledFiles([Corpus(path, options=reading) for path in paths], labels)
    check_classes(np.array(files.truth))
    trainer = Trainer(classifier, prior, seed)
    base_model = open_model(base, resources)
    if encoder:
        from qa_rte.models.cascade import with_encoder

        base_model = with_encoder(base_model, encoder)
    with workers(jobs, scheduler):
        data = TrainingSet.read(base_model, progress(files, len(files.truth)), analyzer)
    model = trainer.train(data, files.names, [Path(path).name for path in paths])
    summary: dict[str, Any] = {"pairs": len(files.truth), "prior": model.card.prior}
    if cv:
        with progress(None, cv, "folds") as bar:
            evaluation = Evaluation(trainer.cross_validate(data, cv, bar.update), prior=model.card.prior)
        before = Evaluation(data.pairs, prior=data.base.card.prior)
        title = f"{cv}-fold cross-validation"
        summary = {**evaluation.to_dict(), "folds": cv, "base": before.to_dict()}
        if not as_json:
            print_evaluation(title, evaluation, before)
        if report:
            save_report(
                report, f"{title} on {', '.join(model.card.trained_on)}", evaluation, files, Engine(model)
            )
    if out:
        save_model(model, out)
    if as_json:
        print_json({**summary, "labels": model.card.labels, "model": out})
    elif out:
        names = ", ".join(model.card.labels.values())
        print_line(f"Trained on {len(files.truth):,} pairs labelled {names}; wrote {out}")

"""`pnp calibrate`: the printer test sheet."""

import typer

from generator.cli.options import Language, Output, Paper
from generator.cli.report import show_findings
from generator.diagnostics import Finding
from generator.words import speaking


def calibrate(output: Output = None, paper: Paper = None, language: Language = None) -> None:
    """Write a test sheet for the printer's scale, edges and two-sided alignment."""
    from generator.load.languages import own_catalogue
    from generator.model.paper import PrintSettings, parse_paper
    from generator.pipeline.calibrating import CALIBRATION_PDF, calibration_pdf, write_alone
    from generator.pipeline.output_folder import output_folder

    findings: list[Finding] = []
    with speaking(own_catalogue(language)):
        content = calibration_pdf(parse_paper(paper) if paper else PrintSettings.paper, findings)
    path = write_alone(output_folder(output), CALIBRATION_PDF, content, findings)
    show_findings(findings)
    typer.echo(f"Wrote {path}. Print it two-sided on the long edge, at 100%.")

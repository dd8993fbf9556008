"""Taking a run away, and bringing one back."""

from ...draw.figure import action
from .base import LabFigure


class Files(LabFigure):
    @action
    def open_run(self, content: bytes) -> None:
        from ..saving import read_run

        self.lab.take_up(read_run(content))
        self.lab.status = "Opened the saved run."

    @action
    def announce(self, status: str) -> None:
        self.lab.status = status

    def download(self, kind: str) -> tuple[str, str]:
        """A file's name and its text."""
        from .. import export, saving

        experiment = self.lab.experiment()
        if kind == "run":
            return "fogwalk-run.json", saving.write_run(experiment)
        if kind == "python":
            return "predict.py", export.plain_python(self.lab.run)
        return "fogwalk_torch.py", export.pytorch(self.lab.run)

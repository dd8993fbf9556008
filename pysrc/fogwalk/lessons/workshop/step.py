"""One step of the workshop."""

from typing import NamedTuple

from ...cells.example import Example

GAP = "..."


class Step(NamedTuple):
    key: str  # also the name of its module in checks/
    title: str
    figure: tuple[str, str]  # where the course shows the idea, and what to call that link
    brief: str  # paragraphs, with code in backticks
    code: str  # what the student starts with
    needs: tuple[str, ...] = ()  # the keys of the steps whose code it uses

    @property
    def paragraphs(self) -> list[str]:
        return [" ".join(paragraph.split()) for paragraph in self.brief.split("\n\n")]

    @property
    def example(self) -> Example:
        module, title = f"{__package__}.checks.{self.key}", f"“{self.title}”"
        if GAP not in self.code:
            return Example(title, self.code)
        return Example(title, self.code, f"{module}:check", f"{module}:picture")

    def filled_with(self, answers: list[str]) -> str:
        """Its code, with one of these in each gap."""
        first, *rest = self.code.split(GAP)
        return first + "".join(answer + code for answer, code in zip(answers, rest, strict=True))

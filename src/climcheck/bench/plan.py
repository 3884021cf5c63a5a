"""A benchmark's settings file: which systems meet, on which questions, before which judges."""

import tomllib
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    PositiveInt,
    ValidationError,
    ValidationInfo,
    model_validator,
)

from climcheck.bench.entries import Ablation, Entry, Key, Name, Variant
from climcheck.chat.endpoints import model_for
from climcheck.errors import InputError
from climcheck.formats.decoding import read_text
from climcheck.ranking.rating import MAX_ROUNDS
from climcheck.settings import EMBEDDED, BaseAddress, ModelName, Role, RoleModel, Settings

MAX_SYSTEMS = 40
Damage = Literal["citations", "points", "links", "falsehood"]
WinAndTie = Literal["win", "tie"]


def _beside_the_file(path: Path, info: ValidationInfo) -> Path:
    folder: Path = info.context or Path()
    return (folder / path.expanduser()).absolute()


File = Annotated[Path, AfterValidator(_beside_the_file)]


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class ModelChoice(Section):
    model: ModelName | None = None
    base_url: BaseAddress | None = None
    key_variable: str | None = None

    @model_validator(mode="after")
    def _has_a_model(self) -> Self:
        if (self.base_url or self.key_variable) and not self.model:
            raise ValueError("base_url and key_variable need a model")
        return self

    @property
    def chat_model(self) -> RoleModel | None:
        if self.model is None or self.model == EMBEDDED:
            return None
        return RoleModel(model=self.model, base_url=self.base_url, key_variable=self.key_variable)


class Reader(ModelChoice):
    """A judge, or the drafter of rubrics. One that `sees` is sent the verified images."""

    sees: bool = False


class System(ModelChoice):
    ask: bool = False
    corpora: tuple[str, ...] = ()
    temperature: float | None = Field(None, ge=0, le=2)
    file: File | None = None
    copy_of: Name | None = None
    damage: Damage | None = None
    kind: Name | None = None

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if sum(map(bool, (self.ask or self.chat_model, self.file, self.copy_of))) != 1:
            raise ValueError("A system needs one of model, ask = true, file and copy_of")
        if bool(self.copy_of) != bool(self.damage):
            raise ValueError("copy_of and damage go together")
        if self.corpora and not self.ask:
            raise ValueError("corpora needs ask = true")
        return self


class AuditOptions(Section):
    """Unless `check` is set, answers go to the claim checker where a judge is the embedded one."""

    check: bool | None = None
    offline: bool = False
    registries: bool = True
    allow_private: bool = False


class Plan(Entry, Section):
    """With no `questions`, a run keeps those that it has, or else takes the starter questions."""

    model_config = ConfigDict(extra="forbid")

    name: str | None = None
    questions: Literal["starter"] | File | None = Field(None, union_mode="left_to_right")
    limit: PositiveInt | None = None
    rubrics: File | None = None
    approved_only: bool = False
    guidelines: File | None = None
    votes: File | None = None
    images: Literal["optional", "mandatory"] = "optional"
    systems: dict[Name, System] = Field(default_factory=dict, max_length=MAX_SYSTEMS)
    judges: dict[Name, Reader] = Field(default_factory=dict, max_length=20)
    drafter: Reader | None = None
    audit: AuditOptions = AuditOptions()
    temperature: float = Field(0.7, ge=0, le=2)
    win_and_tie: WinAndTie = "win"
    ablations: tuple[Ablation, ...] = ()
    control_length: bool = False
    rounds: int = Field(1000, ge=1, le=MAX_ROUNDS)
    seed: int = Field(0, ge=0)

    @model_validator(mode="after")
    def _copies_no_copy(self) -> Self:
        for name, system in self.systems.items():
            if system.copy_of in self.copies:
                raise ValueError(f"{name} is a copy of a copy")
        return self

    @property
    def key(self) -> Key:
        return ()

    @property
    def copies(self) -> set[str]:
        return {name for name, system in self.systems.items() if system.copy_of}

    @property
    def variants(self) -> tuple[Variant, ...]:
        return ("full", *dict.fromkeys(self.ablations))

    def settled(self, settings: Settings) -> Self:
        """With the judge and the drafter that the settings give, where it names none."""
        judge = reader_for("judge", settings)
        judges = self.judges or {judge.model or EMBEDDED: judge}
        drafter = self.drafter or reader_for("rubric", settings)
        audit = self.audit
        if audit.check is None and any(each.chat_model is None for each in judges.values()):
            audit = audit.model_copy(update={"check": True})
        return self.model_copy(update={"judges": judges, "drafter": drafter, "audit": audit})


def reader_for(role: Role, settings: Settings) -> Reader:
    if settings.model is None and settings.base_url and role not in settings.roles:
        raise InputError("--base-url needs a chat model. Give --model, or the setting model.")
    chosen = None if settings.model == EMBEDDED else model_for(role, settings)
    return Reader(**dict(chosen)) if chosen else Reader(model=EMBEDDED)


def demo_plan() -> Plan:
    """`ask` against three damaged copies of its answers, with no key and no network."""
    systems = {
        "ask": System(ask=True),
        "citations-swapped": System(copy_of="ask", damage="citations"),
        "points-removed": System(copy_of="ask", damage="points"),
        "falsehood-added": System(copy_of="ask", damage="falsehood"),
    }
    return Plan(
        name="demo",
        questions="starter",
        systems=systems,
        judges={EMBEDDED: Reader(model=EMBEDDED)},
        drafter=Reader(model=EMBEDDED),
        audit=AuditOptions(offline=True),
    )


def read_plan(path: Path) -> Plan:
    """Its name is that of the file, unless it gives another."""
    try:
        values = tomllib.loads(read_text(path))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{path}: cannot be read as TOML. {error}.") from None
    try:
        name = "-".join(path.stem.split())
        return Plan.model_validate({"name": name, **values}, context=path.parent)
    except ValidationError as error:
        raise InputError(f"{path}: {first_fault(error)}") from None


def first_fault(error: ValidationError) -> str:
    problem = error.errors()[0]
    place = ".".join(str(part) for part in problem["loc"] if not str(part).endswith("]"))
    if problem["type"] == "extra_forbidden":
        return f"{place} is no setting."
    if problem["type"] == "dict_type" and place in ("systems", "judges"):
        return f"give each of the {place} a table of its own, headed [{place}.NAME]."
    cause = problem["msg"].removeprefix("Value error, ")
    return f"{place} is not valid. {cause}." if place else f"{cause}."

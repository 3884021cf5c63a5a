"""Fits the combiner's weights. It mirrors climcheck.debate.embedded.combiner in PyTorch."""

from dataclasses import dataclass

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, softplus

from climcheck.debate.embedded.combiner import SUBJECTS, points_at_issue, strongest
from climcheck.debate.embedded.features import match_features, reading_features

# A combiner must hold for any set of corpora, so each claim is seen under each of these.
LIBRARIES = {("primer", "ipcc"): 1.0, ("primer",): 0.7, ("ipcc",): 0.5}
STEPS = 150
SHARPNESS = 4.0  # Training takes a soft maximum, so that runners-up get a gradient too.
PULL = 2.0  # Towards the starting weights.
DIRECTIONS = 300  # Of the hidden state, that the heads may use.
HEAD_PULL = 40.0
EVIDENCE_WEIGHT = 2.0  # Of a labelled sentence, beside a labelled claim.
SUBJECT_C = 10.0

# Where fitting starts: believe the entailment model, as far as the sentence is on the subject.
ON_SUBJECT = {"bias": -2, "relevance": 0.5, "similarity": 0.7}
ENTAILED = {**ON_SUBJECT, "entails": 1, "entails_chance": 2}
START = {
    "supports": ENTAILED,
    "refutes": {**ON_SUBJECT, "contradicts": 1, "contradicts_chance": 2, "same_quantity": 2},
    "denies": {**ON_SUBJECT, "contradicts": 0.5},
    "asserts": ENTAILED,
    "credible": {"support_of_whole": 0.7, "support_of_weakest_part": 0.7},
    "not_credible": {"refutation_of_anything": 1.4},
}
# Rules that are too rarely at stake for the data to teach them.
FIXED = {
    "supports": {"figure_conflicts": -12, "other_place": -5, "other_period": -3},
    "refutes": {"other_place": -4},
}
SIDES = {"support": ("supports", "denies"), "refutation": ("refutes", "asserts")}


@dataclass
class Example:
    notes: dict  # A dossier's notes, by corpus.
    side: int  # 0 credible, 1 not credible, 2 uncheckable
    checkable: float  # From a subject classifier that did not see this claim.
    stances: list  # Readings and matches, each with "support", "refutation" or "neither".


def fit_subjects(vectors, subjects):
    model = LogisticRegression(C=SUBJECT_C, max_iter=1000)
    model.fit(vectors, [SUBJECTS.index(subject) for subject in subjects])
    return np.column_stack([model.coef_, model.intercept_])


class Items:
    """All the readings, or all the matches, as tensors."""

    def __init__(self, items, features):
        rows = [features(item) for item in items]
        self.names = list(rows[0])
        self.features = torch.tensor([[float(value) for value in row.values()] for row in rows])
        states = torch.tensor(np.array([item.entailment.state for item in items]))
        self.mean = states.mean(0)
        variances, directions = torch.linalg.eigh(torch.cov(states.T))
        # Half-way to whitened: weak directions may count, but cost more.
        self.basis = directions[:, -DIRECTIONS:] / variances[-DIRECTIONS:] ** 0.25
        self.states = (states - self.mean) @ self.basis


class Pool:
    """Takes the items' strengths to each group's soft maximum, or to 0 where it is empty."""

    def __init__(self, groups, row_of):
        self.rows = torch.tensor([row_of[id(item)] for group in groups for item in group])
        self.owners = torch.tensor([number for number, group in enumerate(groups) for _ in group])
        self.zeros = torch.zeros(len(groups))

    def __call__(self, strengths, sharpness):
        values = strengths.index_select(0, self.rows)
        peaks = self.zeros.scatter_reduce(0, self.owners, values.detach(), "amax")
        shares = torch.exp((values.detach() - peaks[self.owners]) * sharpness)
        shares /= self.zeros.index_add(0, self.owners, shares)[self.owners]
        return self.zeros.index_add(0, self.owners, values * shares)


class Summaries:
    """The combiner's `strongest`, for many cases at once."""

    names = ("bias", "has_catalogue", *strongest([]))

    def __init__(self, cases, row_of):
        grouped = [
            points_at_issue([item for name in corpora for item in example.notes[name].items])
            for example, corpora in cases
        ]
        self.pools = [
            (side, Pool([points[name][1] for points, _ in grouped], row_of))
            for name, (side, _) in grouped[0][0].items()
        ]
        self.parts = Pool([part for _, parts in grouped for part in parts], row_of)
        self.owners = torch.tensor([n for n, (_, parts) in enumerate(grouped) for _ in parts])
        self.constants = torch.tensor([[1.0, "primer" in corpora] for _, corpora in cases])

    def __call__(self, strengths, sharpness):
        values = [pool(strengths[side], sharpness) for side, pool in self.pools]
        of_parts = self.parts(strengths["support"], sharpness)
        values.append(
            values[0].scatter_reduce(0, self.owners, of_parts, "amin", include_self=False)
        )
        values = torch.stack(values, 1)
        return torch.cat([self.constants, values, 1 - torch.exp(-values)], 1)


def fit(examples):
    notes = [each for example in examples for each in example.notes.values()]
    read = [item for each in notes for item in each.readings]
    matched = [item for each in notes for item in each.matches]
    row_of = {id(item): number for number, item in enumerate(read + matched)}
    readings, matches = Items(read, reading_features), Items(matched, match_features)
    items = {"supports": readings, "refutes": readings, "denies": matches, "asserts": matches}

    cases = [(example, corpora) for example in examples for corpora in LIBRARIES]
    summaries = Summaries(cases, row_of)
    sides = torch.tensor([example.side for example, _ in cases])
    importance = torch.tensor([LIBRARIES[corpora] for _, corpora in cases])
    checkable = torch.tensor([float(example.checkable) for example, _ in cases])
    uncheckable = torch.log((1 - checkable + 1e-6) / (checkable + 1e-6))
    labelled = [pair for example in examples for pair in example.stances]
    labelled_rows = torch.tensor([row_of[id(item)] for item, _ in labelled])
    takes = {side: torch.tensor([float(label == side) for _, label in labelled]) for side in SIDES}

    names = {name: items[name].names if name in items else summaries.names for name in START}
    start, free = {}, {}
    for name, features in names.items():
        fixed = FIXED.get(name, {})
        start[name] = torch.tensor([float((START[name] | fixed).get(f, 0)) for f in features])
        free[name] = torch.tensor([feature not in fixed for feature in features])
    shifts = {name: torch.zeros_like(values, requires_grad=True) for name, values in start.items()}
    heads = {name: torch.zeros(DIRECTIONS, requires_grad=True) for name in items}
    gate = torch.ones((), requires_grad=True)
    optimiser = torch.optim.Adam(
        [{"params": [*shifts.values(), gate], "lr": 0.08}, {"params": heads.values(), "lr": 0.02}]
    )
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, STEPS)
    for step in range(STEPS):
        weights = {name: start[name] + shifts[name] * free[name] for name in names}
        odds = {
            side: torch.cat(
                [items[n].features @ weights[n] + items[n].states @ heads[n] for n in pair]
            )
            for side, pair in SIDES.items()
        }
        strengths = {side: softplus(values) for side, values in odds.items()}
        summary = summaries(strengths, SHARPNESS * 10 ** (step / STEPS))
        logits = [summary @ weights["credible"], summary @ weights["not_credible"]]
        logits = torch.stack([*logits, gate * uncheckable], 1)
        loss = cross_entropy(logits, sides, reduction="none") @ importance
        loss += EVIDENCE_WEIGHT * sum(
            binary_cross_entropy_with_logits(
                odds[side][labelled_rows], takes[side], reduction="sum"
            )
            for side in SIDES
        )
        loss += PULL * sum(shift.square().sum() for shift in shifts.values())
        loss += HEAD_PULL * sum(head.square().sum() for head in heads.values())
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()

    fitted = {name: dict(zip(names[name], weights[name].tolist(), strict=True)) for name in names}
    on_raw_states = {name: (items[name].basis @ heads[name]).detach() for name in items}
    for name, head in on_raw_states.items():
        fitted[name]["bias"] -= float(head @ items[name].mean)
    heads = {name: head.tolist() for name, head in on_raw_states.items()}
    return {**fitted, "uncheckable": gate.item(), "heads": heads}

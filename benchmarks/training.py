"""The labelled claims, read by the engine and divided into folds."""

import numpy as np
from common import read_claims
from fitting import Example, fit, fit_subjects
from scipy.sparse.csgraph import connected_components

from climcheck.debate.embedded.combiner import SUBJECTS
from climcheck.debate.embedded.readings import Dossier, Reading
from climcheck.encoders.encoders import unit
from climcheck.language.clauses import parse_claim
from climcheck.library.passages import digest
from climcheck.verdicts import Verdict

VERDICT_SETS = (
    "everyday",
    "climate_feedback",
    "cherry_picked",
    "plain",
    "rhetorical",
    "uncheckable",
)
SUBJECT_SETS = ("scope", "skeptical_science")  # These teach only what can be checked.
FOLDS = 5
NEAR_COPY = 0.85  # Claims with this cosine, and near twins, share a fold.
_SUBJECT_OF_KIND = {
    "non_climate": "off_topic",
    "local_or_company": "local",
    "local_fact": "local",
    "prediction": "local",
    **{subject: subject for subject in SUBJECTS},
}


def evidence_key(dossier, item):
    """How evidence.jsonl names a pair of texts, so that it holds no text of the sources."""
    if isinstance(item, Reading):
        return digest(f"{dossier.targets[item.target]}\n{item.hit.plain}")[:8]
    return digest(f"{dossier.claim.whole}\n{item.misconception.statement.plain}")[:8]


def evidence_labels():
    return {
        key: stance
        for row in read_claims("evidence")
        for stance in ("support", "refutation", "neither")
        for key in row[stance].split()
    }


class Training:
    def __init__(self, library):
        self.rows = [row | {"set": name} for name in VERDICT_SETS for row in read_claims(name)]
        everything = self.rows + [row for name in SUBJECT_SETS for row in read_claims(name)]
        claims = [parse_claim(row["claim"]).whole for row in everything]
        self._vectors = unit(library.encoders.embed(claims))
        self._subjects = np.array(
            [_SUBJECT_OF_KIND.get(row.get("kind"), "checkable") for row in everything]
        )
        pairs = np.array([str(row.get("pair") or n) for n, row in enumerate(everything)])
        linked = (self._vectors @ self._vectors.T > NEAR_COPY) | (pairs == pairs[:, None])
        count, groups = connected_components(linked)
        self.folds = np.random.default_rng(0).integers(FOLDS, size=count)[groups]

        subjects = [self._fit_subjects(fold) for fold in range(FOLDS)]
        corpora, labels = library.corpora(["primer", "ipcc"]), evidence_labels()
        self.examples = []
        for row, vector, fold in zip(self.rows, self._vectors, self.folds, strict=False):
            dossier = Dossier(row["claim"], library)
            items = [item for corpus in corpora for item in dossier.study(corpus).items]
            stances = [(item, labels.get(evidence_key(dossier, item))) for item in items]
            odds = np.exp(subjects[fold] @ np.append(vector, 1))
            side = ("credible", "not_credible", None).index(Verdict(row["verdict"]).at_level(4))
            known = [pair for pair in stances if pair[1]]
            self.examples.append(Example(dossier.notes, side, odds[0] / odds.sum(), known))

    def weights(self, held_out=None):
        """Weights fitted on every fold but the one held out."""
        examples = [
            example
            for example, fold in zip(self.examples, self.folds, strict=False)
            if fold != held_out
        ]
        return fit(examples) | {"subjects": self._fit_subjects(held_out).tolist()}

    def _fit_subjects(self, held_out):
        kept = self.folds != held_out
        return fit_subjects(self._vectors[kept], self._subjects[kept])

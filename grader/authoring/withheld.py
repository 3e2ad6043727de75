"""Keeping the rows that a lab asks students to predict out of everything that they are given."""

import zlib

from grader.authoring.cases import Case
from grader.authoring.exercise import Exercise
from grader.authoring.values import Args, Frame, Rng, fresh

RESERVED_ONE_IN = 4
SAMPLED = 0.8
CHANCE_SHARE = 0.25  # of rows that may be public too, in data so coarse that rows repeat


def train_and_test(rng: Rng, table: Frame, hidden: bool) -> tuple[Frame, Frame]:
    """Draw rows to train on and rows to predict. About a quarter of the table is never public.

    Those rows are the ones to predict when `hidden` is true. A row's own values decide whether it
    is among them, so sorting the table or adding rows gives none away.
    """
    lines = [repr(row).encode() for row in table.to_numpy(dtype=object).tolist()]
    is_reserved = [zlib.crc32(line) % RESERVED_ONE_IN == 0 for line in lines]
    reserved = _shuffled(rng, table[is_reserved])
    public = _shuffled(rng, table[[not flag for flag in is_reserved]])
    n_test = round(SAMPLED * min(len(reserved), len(public) // 2))
    if not n_test:
        raise ValueError(f"{len(table)} rows are too few to keep some back")
    train = public[n_test:][: round(SAMPLED * (len(public) - n_test))]
    return train.reset_index(drop=True), (reserved if hidden else public)[:n_test]


def check_withheld(lab: Exercise, hidden: list[Case], public: list[Case]) -> None:
    """Raise ValueError if a row to predict is in any public dataset, whose truth students get."""
    if len(public[0].args) == len(lab.files):
        return  # there is no truth beyond the files
    tables = [table for case in public for table in fresh(case.args)[: len(lab.files) - 1]]
    tables += [_to_predict(lab, case.args) for case in public]
    for args in (case.args for case in hidden):
        rows = _to_predict(lab, args)
        # A training file may call the truth by another name, and then shares only the predictors.
        predictors = set(fresh(args)[len(lab.files) - 1])
        shared = [t[[c for c in rows if c in t]] for t in tables if predictors <= set(t)]
        is_coarse = any(table.duplicated().any() for table in shared)
        for table in shared:
            count = len(rows.merge(table.drop_duplicates()))
            if count > (CHANCE_SHARE * len(rows) if is_coarse else 0):
                raise ValueError(
                    "some of the rows to predict are in the public data too; give the generator a "
                    "parameter `hidden`, and draw with `train_and_test(rng, table, hidden)`"
                )


def _to_predict(lab: Exercise, args: Args) -> Frame:
    """Return the last file's rows, with the columns of the withheld tables beside them."""
    rows, *withheld = fresh(args)[len(lab.files) - 1 :]
    for table in withheld:
        if len(table) == len(rows):
            rows = rows.join(table[[column for column in table if column not in rows]])
    return rows


def _shuffled(rng: Rng, table: Frame) -> Frame:
    return table.iloc[rng.permutation(len(table))].reset_index(drop=True)

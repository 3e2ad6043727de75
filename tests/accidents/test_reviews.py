"""Work that statgrade could not judge waits for a person, and is never exported as a zero."""

from accidents.instructor import RIGHT, WRONG, roster

CLASS = {
    "ann_1001_50001_hw.pdf": "%PDF-1.4",
    "bob_1002_50002_hw.ipynb": "{",
    "cy_1003_50003_hw.py": RIGHT.replace("    return", "    while len(y) % 2: pass\n    return"),
    "dee_1004_50004_hw.py": WRONG,
}
CANVAS = "Student,ID,Section,hw1 (9)\nAnn,1001,A,\nBob,1002,A,\nCy,1003,A,\nDee,1004,A,"


def test_work_waits_by_cause_and_is_settled_by_one_command(teach):
    teach.set("time_limit = 0.1")
    graded = teach.grade("in", CLASS, "--roster", teach.write("canvas.csv", CANVAS))
    exported = teach.run("export", "hw1.toml")
    for said in (graded, exported, teach.read("hw1-graded/class.html")):
        assert "no code that can be read: ann_1001; bob_1002" in said
        assert "ran out of time, with no fault found: cy_1003" in said
    assert "1 grade" in exported
    assert "will review this, since a file holds no code" in teach.read(
        "hw1-graded/feedback/ann_1001.html"
    )
    assert "Run now: 0" in teach.grade("in")
    assert "cy_1003  fit_ols  slow" in teach.run("review", "hw1.toml")

    teach.run("review", "hw1.toml", "bob", "--give", "50%", "--reason", "Read on paper")
    teach.run("review", "hw1.toml", "--cause", "no_code", "--accept")
    teach.run("review", "hw1.toml", "cy", "--accept")
    totals = teach.totals()
    assert (totals["ann_1001"], totals["bob_1002"]) == ("0", "5")
    assert 0 < float(totals["cy_1003"]) < 10
    assert "Nothing is waiting" in teach.run("review", "hw1.toml")
    assert "review  bob_1002  fit_ols  5  Read on paper" in teach.run("log", "hw1.toml")
    assert "bob_1002: from 5/10 to waiting" in teach.run(
        "review", "hw1.toml", "bob", "--give", "none"
    )


def test_a_review_holds_only_for_the_work_that_was_reviewed(teach):
    teach.grade("first", {"ann.pdf": "%PDF-1.4"})
    teach.run("review", "hw1.toml", "ann", "--give", 6)
    assert "ann: from 6/10 to waiting" in teach.grade("second", {"ann.pdf": "%PDF-1.5"})
    assert "ann: from waiting to 0/10" in teach.grade("third", {"ann.py": WRONG})


def test_settling_a_later_pdf_does_not_drop_the_code_before_it(teach):
    teach.grade("first", {"ann.py": RIGHT})
    teach.grade("second", {"ann.pdf": "%PDF-1.4"})
    teach.run("review", "hw1.toml", "--cause", "no_code", "--accept")
    assert teach.totals() == {"ann": ""}
    teach.run("attempts", "hw1.toml", "ann", "--count", 1)
    assert teach.totals() == {"ann": "10"}


def test_work_that_may_be_outside_the_code_waits(teach):
    stub = "def fit_ols(X, y):\n    raise NotImplementedError"
    work = {
        "ann/hw.py": stub,
        "ann/my solutions.pdf": "%PDF-1.4",
        "bob.py": "https://example.invalid/drive/1abc?usp=sharing",
        "cy.py": "fit_ols <- function(X, y) {\n  coef(lm(y ~ X))\n}",
        "dee.py": stub,
        "eve/hw.py": WRONG,
        "eve/hw.pdf": "%PDF-1.4",
        "eve/helpers.py": "",
    }
    teach.grade("in", work)
    assert teach.totals() == {"ann": "", "bob": "", "cy": "", "dee": "0", "eve": "0"}


def test_a_file_that_was_left_out_holds_wrong_work_but_not_right(teach):
    reads = "\nTABLE = open('big.csv').read()\n"
    big = "0" * 17 * 2**20
    needs = RIGHT.replace("    return", "    len(TABLE)\n    return")
    teach.grade(
        "in",
        {
            "ann/hw.py": reads + needs,
            "ann/big.csv": big,
            "bob/hw.py": reads + RIGHT,
            "bob/big.csv": big,
        },
    )
    assert teach.totals() == {"ann": "", "bob": "10"}
    assert "size_limit" in teach.run("review", "hw1.toml")


def test_the_pages_name_the_student_and_the_cause(teach):
    teach.set("time_limit = 0.1")
    staff = teach.serve(roster("ann"))
    teach.student("101").hand_in(CLASS["cy_1003_50003_hw.py"])
    assert teach.served_totals() == {"Ann": ""}
    assert "with no fault found: Ann Lee_101" in staff.says("/staff/hw1")


def test_an_answer_that_may_be_elsewhere_or_misread_waits(teach):
    teach.write("hw1.toml", 'exercises = ["fit_ols", "kfold_mse"]')
    stubs = "def fit_ols(X, y): ...\ndef kfold_mse(X, y, folds): ..."
    # The second byte of this character is a backslash.
    japanese = f'{RIGHT}\ndef kfold_mse(X, y, folds):\n    print("表")\n    return 1'
    work = {
        "ann/hw.py": RIGHT,
        "ann/kfold_mse.pdf": "%PDF-1.4",
        "bob/hw.py": stubs,
        "bob/link.txt": "https://example.invalid/drive/1abc",
        "cy.py": japanese.encode("shift_jis"),
        "dee/hw.py": RIGHT,
        "dee/syllabus.pdf": "%PDF-1.4",
    }
    teach.grade("in", work)
    assert teach.totals() == {"ann": "", "bob": "", "cy": "", "dee": "10"}

import sys

from sweepcore import _progress


def test_with_no_standard_error_a_bar_stays_out_of_the_results(capsys, monkeypatch):
    monkeypatch.setattr(sys, "stderr", None)
    with _progress.bar("Playing") as update:
        update(1, 1)
    assert capsys.readouterr().out == ""

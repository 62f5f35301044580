"""What `sweepcore review` prints for people: one game's account, or a table of many."""

from collections.abc import Sequence

from sweepcore import render, study
from sweepcore._words import aligned, counted
from sweepcore.errors import printable
from sweepcore.study import GUESSES, UNJUDGED, Economy, Review, labelled, summary_of


def table_of_games(rows: Sequence[dict[str, str]]) -> str:
    """The column of help is left out if no game had any."""
    if all(row["Help"] == "-" for row in rows):
        rows = [{name: row[name] for name in row if name != "Help"} for row in rows]
    return _table(rows)


def table_row(name: str, report: Review, spent: Economy | None) -> dict[str, str]:
    game = summary_of(report)
    verdicts = [step.verdict for step in report.steps]
    guesses = sum(verdict in GUESSES for verdict in verdicts)
    return {
        "Result": game.result,
        "Board": f"{game.shape[0]}x{game.shape[1]}/{game.mines}",
        **(labelled(game.figures) | spent.labelled() if game.figures and spent else {}),
        "Guesses": str(guesses) + "+" * any(verdict in UNJUDGED for verdict in verdicts),
        "Luck": _odds(report.luck),
        "Lost by": verdicts[-1] if verdicts and game.result == "lost" else "-",
        "Help": str(game.assistance) or "-",
        "File": name,  # It is last because a name's width on a terminal is not its length.
    }


def account(report: Review, spent: Economy | None) -> str:
    """One game in full: its statistics, each move that was not safe, and how it ended."""
    game = summary_of(report)
    player = f", played by {printable(game.player)}" if game.player else ""
    mines = counted(game.mines, "mine")
    parts = [f"{game.shape[0]}x{game.shape[1]} with {mines}{player}"]
    if game.figures and spent:
        parts += _table([labelled(game.figures) | spent.labelled()]), str(spent)
    steps = zip(report.steps, game.times, study.stakes_in(report), strict=True)
    rows = [
        {
            "Move": str(number),
            "Time": "-" if time is None else f"{time:.2f}",
            "Played": f"{step.move.kind} ({step.move.row}, {step.move.col})",
            "Verdict": step.verdict,
            "Risk": _odds(step.risk),
            "Best": str(step.best or "-"),
            "Its risk": _odds(step.best_risk),
        }
        | (_to_win(stakes) if stakes else {})
        for number, (step, time, stakes) in enumerate(steps, 1)
        if step.verdict not in ("first", "flag", "safe")
    ]
    if rows:
        parts.append(_table(rows))
    return "\n\n".join([*parts, str(report)])


def _to_win(stakes: study.Stakes) -> dict[str, str]:
    own, best = stakes.written()
    return {"To win": own, "At best": f"{best} at {stakes.best}"}


def _odds(chance: float | None) -> str:
    return "-" if chance is None else render.write_odds(chance)


def _table(rows: Sequence[dict[str, str]]) -> str:
    names = max((list(row) for row in rows), key=len)
    lines = [names, *([printable(row.get(name, "-")) for name in names] for row in rows)]
    return "\n".join(aligned(lines))

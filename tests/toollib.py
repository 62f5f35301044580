"""Asks ms_toollib what some .evf files hold. It runs as a script, because it may abort."""

import json
import os
import subprocess
import sys


def read_all(paths):
    folder = os.path.dirname(paths[0])  # When it aborts, it leaves a log where it ran.
    command = [sys.executable, __file__, *paths]
    done = subprocess.run(command, cwd=folder, capture_output=True, check=False)
    assert done.returncode == 0, (paths[len(done.stdout.splitlines())], done.stderr)
    return list(map(json.loads, done.stdout.splitlines()))


def expected(replay):
    """What it should say of a file that was written from this replay."""
    from sweepcore import measure

    view = replay.game().view()
    return {
        "software": "sweepcore",
        "claims": [replay.won, False, False],
        "player": replay.player,
        "start": round(replay.date.timestamp() * 10**6) if replay.date else 0,
        "mines": [[letter == "M" for letter in line] for line in str(replay.board).split()],
        "bbbv": measure(replay.board).bbbv,
        "won": replay.won,
        "seconds": replay.seconds,
        "clicks": list(replay.clicks[:3]),
        "open": [[max(code, -1) for code in line] for line in view],
    }


def _read(path):
    import ms_toollib

    video = ms_toollib.EvfVideo(path)
    video.parse()
    claims = [video.is_completed, video.is_official, video.is_fair]  # `analyse` overwrites these.
    video.analyse()
    video.current_time = 1e8
    return {
        "software": video.software,
        "claims": claims,
        "player": video.player_identifier,
        "start": video.start_time,
        "mines": [[number < 0 for number in line] for line in video.board],
        "bbbv": video.bbbv,
        "won": video.is_completed,
        "seconds": video.rtime,
        "clicks": [video.left, video.right, video.double],
        "open": [[code if code <= 8 else -1 for code in line] for line in video.game_board],
    }


if __name__ == "__main__":
    for name in sys.argv[1:]:
        print(json.dumps(_read(name)), flush=True)

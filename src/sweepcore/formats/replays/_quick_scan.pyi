from sweepcore.formats.replays._scan import avf, evf_absolute, evf_relative, mvf, rmv

__all__ = ["avf", "evf_absolute", "evf_relative", "mvf", "rmv"]

from sweepcore.formats.replays._scan import avf as avf
from sweepcore.formats.replays._scan import evf_absolute as evf_absolute
from sweepcore.formats.replays._scan import evf_relative as evf_relative
from sweepcore.formats.replays._scan import mvf as mvf
from sweepcore.formats.replays._scan import rmv as rmv

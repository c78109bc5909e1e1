"""Where the frozen program starts."""

import sys

from woundbox.gui.launch import main

sys.exit(main())

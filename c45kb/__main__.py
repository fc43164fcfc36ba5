"""`python -m c45kb`."""

from c45kb.cli.main import main

raise SystemExit(main())

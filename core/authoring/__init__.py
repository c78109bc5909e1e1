"""Making rule files: playing their worked examples, installing them, and comparing versions."""

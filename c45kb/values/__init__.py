"""Values: Prolog terms and their spelling, datasets, models and errors."""

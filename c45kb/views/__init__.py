"""Views: models, datasets and explanations as text, pictures and pages."""

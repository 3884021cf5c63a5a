"""Studies, in which people write answers, compare them, curate rubrics and check the judge."""

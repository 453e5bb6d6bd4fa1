"""What scripts/fuzz does: builds the targets, runs an engine on them, and sorts what it finds."""

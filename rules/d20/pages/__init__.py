"""What the Battle page, the Party page and the dashboard hand to their templates."""

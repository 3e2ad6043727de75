"""Who is who: students, rosters, personal links, teams and extensions."""

"""Why a solver plays a hand as it does, in words. Calculators, drills and reviews all ask here."""

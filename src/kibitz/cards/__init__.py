"""A card's one face: laid out from its row as marks, which every way out then draws alike."""

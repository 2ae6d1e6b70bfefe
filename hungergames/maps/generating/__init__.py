"""The parts of a generated arena, which `maps.generated` puts together."""

"""Scenes in any game: initiative, turns and the tracker."""

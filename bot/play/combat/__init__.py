"""A fight: who is in it, whose turn it is, its buttons and its tracker."""

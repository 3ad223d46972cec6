"""What every cog shares: replies, embeds, controls, autocomplete and the tracker."""

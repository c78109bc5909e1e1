"""The Mettle rule system, which has Health, Stun, Action Points and pools of dice."""

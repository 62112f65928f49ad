"""Drawing the engine's charts with pyqtgraph."""

"""`neural` outside English, on a pretrained encoder that reads fifty languages alike."""

"""project.yaml (`schema`) and topics.yaml (`codebook`): loading and saving them."""

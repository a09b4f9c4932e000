"""Cases: complaints, evidence, rulings and appeals."""

"""The Streamlit explorer. It lays things out; `capsnet_core` does the maths."""

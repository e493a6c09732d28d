"""The page list. Run it with `streamlit run app/main.py`."""

from functools import partial
from itertools import pairwise

import streamlit as st
from capsnet_app.opening import ICON, open_page

# Each module in views/, and the question that it answers.
# The pages have no Material icons: Streamlit would fetch them from Google, to use as favicons.
VIEWS = {
    "digit": "What does the network see?",
    "routing": "How do the parts agree?",
    "squash": "Why does length mean presence?",
    "pose": "What do the numbers in a capsule mean?",
    "transform": "Is it equivariant?",
    "overlap": "Can routing pull two digits apart?",
    "evaluate": "Where does it fail?",
    "train": "How does it learn?",
    "tour": "Capsules in ten minutes",
}

st.set_page_config(page_title="CapsNet Explorer", page_icon=ICON, layout="wide")
pages = [
    st.Page(partial(open_page, view, question), title=view.title(), url_path=view)
    for view, question in VIEWS.items()
]
current = st.navigation(pages, position="top")
current.run()
for page, following in pairwise(pages):
    if page is current:
        st.page_link(following, label=f"Next: {VIEWS[following.url_path]} →")
if current is pages[0]:
    st.page_link(pages[-1], label="New to capsules? Take the ten-minute tour →")

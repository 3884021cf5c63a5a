"""The built-in corpus: model-written summaries of IPCC findings, and the myths they answer."""

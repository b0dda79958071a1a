"""The parts of BertSum (Liu and Lapata, 2019)."""

(Coastwire) -- A frog that had not been seen for 46 years has turned up in a flooded quarry, biologists announced Wednesday.

The copper-throated reed frog, which is about the size of a thumbnail, was declared extinct after the Ellery marshes were drained for farming. Its only known remains were six specimens in a museum jar.

The discovery began with a noise complaint. A couple living beside the quarry sent the local council a recording of what they took to be a faulty pump, and an officer passed it to a friend at Tessaly University.

"I played it perhaps twenty times," said the ecologist who led the search. "Then I went out and bought waders."

Her team counted about 300 adults over nine nights in April. Genetic tests matched them to the museum specimens.

The quarry's steep walls appear to have kept out both predatory fish and a fungal disease that has devastated amphibians elsewhere in the region. But a single population is fragile, and one dry summer could finish it.

There is a more immediate threat, too. The site's owner holds a permit to fill the pit with construction waste starting next year. The company said it would pause those plans while it talks to wildlife officials.

Forty tadpoles have been moved to a zoo to start a breeding colony. The couple have withdrawn their complaint.

@highlight

Frog thought extinct for decades is found in a flooded quarry

@highlight

Neighbors mistook its call for a broken pump

@highlight

Owner pauses plan to fill the site with waste

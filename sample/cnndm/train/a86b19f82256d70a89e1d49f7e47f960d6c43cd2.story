Sarn Valley (Coastwire) -- Firefighters gained ground Sunday on a wildfire that has destroyed 34 homes and forced 5,000 people out of the Sarn Valley.

Cooler air and light rain allowed crews to cut a break along the eastern ridge. The fire was 45 percent contained by 8 p.m., up from 10 percent a day earlier.

"This is the first day we have been chasing it instead of running from it," the incident commander told reporters.

The blaze has burned 18,000 acres of pine and scrub since Wednesday. Investigators believe it began when a trailer's loose chain threw sparks onto a roadside verge.

No deaths have been reported. A beekeeper who had been missing for two days was found safe in a concrete culvert, where he had sheltered with his dog.

At a high school serving as a shelter, families crowded around a map taped to the gymnasium wall, looking for their streets. Volunteers have served 9,000 meals there, and the football field is now a paddock for rescued horses.

Residents of the lower valley may be allowed home on Tuesday if power lines can be made safe. Those from the village of Upper Sarn, where most of the damage occurred, face a wait of weeks.

Forecasters cautioned that the respite may be brief. Dry winds of up to 50 mph are expected to return by Thursday.

@highlight

NEW: Sarn Valley fire is 45 percent contained

@highlight

34 homes are destroyed and 5,000 people evacuated

@highlight

Sparks from a trailer chain are the suspected cause

@highlight

Strong winds are forecast to return this week

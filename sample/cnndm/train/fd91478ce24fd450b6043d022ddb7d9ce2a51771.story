(Coastwire) -- For eleven years, the night nurses at St. Orrin's Hospital kept a tally of how often they had to wake their patients. Last winter, somebody finally read it.

The result was an experiment in leaving people alone. On four wards, routine checks between 11 p.m. and 5 a.m. were dropped for patients judged to be stable, and blood tests were moved to after breakfast.

Those patients slept 1.4 hours longer a night and went home almost a day sooner than others, according to a study released Monday. Requests for sleeping pills fell by a third.

"We tell people that rest is the best medicine, and then we shine a flashlight in their faces," the director of nursing said.

The trial followed 860 adults over six months. Each wore a wrist sensor that alerted staff if pulse or oxygen levels changed, and there was no rise in emergency calls.

Not everyone is persuaded. A spokeswoman for the regional physicians' association noted that the sickest patients were excluded, and warned that managers might use the findings to justify thinner staffing at night.

The hospital says no jobs will be cut. It has also fitted rubber wheels to its carts and replaced the lids on 140 metal bins.

The quiet hours will be extended to every adult ward except intensive care in January. Two neighboring hospitals have asked to see the data.

@highlight

Hospital stopped routine night checks for stable patients on four wards

@highlight

Patients slept longer and left almost a day sooner, study finds

@highlight

Doctors' group fears the results could be used to cut night staff

@highlight

Policy will cover nearly all adult wards in January

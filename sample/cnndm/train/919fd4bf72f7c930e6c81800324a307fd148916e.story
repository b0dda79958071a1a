(Coastwire) -- What would you do with an extra hour in bed? Teenagers in the Quillon school district mostly slept through it, and their teachers could not be happier.

A year after the district moved the first bell at its three high schools from 7:30 to 8:45 a.m., late arrivals have dropped by 41 percent, officials said this week. The share of students failing a morning class fell from one in six to one in nine.

Critics had predicted that students would simply stay up later. Sleep diaries suggest that bedtimes shifted by only 12 minutes.

"First period used to be like teaching an aquarium," said a chemistry teacher. "Now they argue with me."

The change has had costs. Because the same buses serve every school, younger children now start earlier, and some wait at rural stops in the dark. Parents who relied on teenagers for afternoon child care have had to make other arrangements.

Coaches are unhappy as well. Athletes miss their last class to reach away games, and the district spent $180,000 on floodlights for evening practice.

A petition to restore the old timetable has gathered 1,100 signatures. The superintendent said she would rather buy more buses than go back.

The school board voted 5-2 on Tuesday to keep the later start for three more years. It will consider the extra buses in next spring's budget.

@highlight

Lateness fell 41 percent after Quillon high schools delayed the first bell

@highlight

Younger children now start earlier because buses are shared

@highlight

Board votes to keep the schedule for three more years

"""What a step can do on any system. A verb is a function from what was written to actions."""

from placecheck.scenario.verbs import failures, faults, jobs, nodes, objects, scheduler

VERBS = jobs.VERBS | failures.VERBS | nodes.VERBS | objects.VERBS | scheduler.VERBS | faults.VERBS

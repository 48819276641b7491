"""Runs the comparison that the command line asks for."""

import random
import shlex
import sys
from argparse import Namespace
from contextlib import ExitStack, closing

from peers import contest, stage, variants
from peers.common import OURS, Json, PeersError, say, write_json
from peers.fusebench_program import FusebenchProgram
from peers.options import parse_options
from peers.process import Worker
from peers.results import add_workload, new_results
from peers.suite import WORKLOADS
from peers.table import format_table


class Comparison:
    def __init__(self, options: Namespace, owner: ExitStack) -> None:
        self.options = options
        self.program = FusebenchProgram(options.build, options.device, options.timeout)
        self.context = self.program.bench("triad", "test")["context"]
        if (self.context["schedule"] == "gpu") != options.gpu:
            raise PeersError(
                f"fusebench would run on {self.context['device']} and the peers on the "
                f"{'GPU' if options.gpu else 'CPU'}; change --device or --gpu"
            )
        library = str(self.program.library)
        self.peers = [Worker(name, options.gpu, options.timeout) for name in options.peers]
        self.ours = Worker(OURS, options.gpu, options.timeout, library=library, device=options.device)
        for worker in (self.ours, *self.peers):
            say(f"starting {worker.name}")
            owner.enter_context(closing(worker)).start()

    def peers_of(self, workload: str) -> list[Worker]:
        return [peer for peer in self.peers if peer.name in WORKLOADS[workload]]

    def check(self) -> bool:
        statuses = []
        for workload in self.options.workloads:
            found = variants.try_peers(
                self.ours, self.peers_of(workload), workload, self.options.preset, is_timed=False
            )
            statuses += [trial["status"] for trials in found.values() for trial in trials.values()]
        print(f"{statuses.count('ok')} of {len(statuses)} variants agree with fusebench")
        return set(statuses) == {"ok"}

    def choose(self, workload: str) -> dict[str, Json]:
        peers, device = self.peers_of(workload), self.context["device"]
        return variants.choose(self.ours, peers, workload, self.options.preset, device, self.options.tune)

    def tune(self) -> bool:
        all_correct = True
        for workload in self.options.workloads:
            for peer, choice in self.choose(workload).items():
                is_correct = "trials" not in choice or variants.fastest(choice["trials"]) is not None
                print(f"{workload}: {peer}: {choice['variant'] if is_correct else 'no correct variant'}")
                all_correct &= is_correct
        return all_correct

    def measure_workload(self, workload: str, results: Json) -> None:
        options = self.options
        say(f"{workload}: checking and profiling {OURS}")
        profiled = self.program.bench(workload, options.preset)["cases"][0]
        if profiled["status"] != "ok":
            results["cases"].append(profiled)
            return
        choices = self.choose(workload)
        # The files go before timing starts, so that nothing is being written to disk meanwhile.
        with stage.exported(self.ours, workload, options.preset, {}) as (job, run_ms):
            entrants = [contest.Entrant(self.ours, run_ms)]
            entrants += [contest.enter(peer, job, choices[peer.name]) for peer in self.peers_of(workload)]
        say(f"{workload}: timing")
        order = random.Random(f"{options.seed} {workload}")
        rates = contest.take_turns(entrants, options.budget, order, self.program.streaming_rate)
        add_workload(results, profiled, job, entrants, rates)
        stage.unload([entrant.worker for entrant in entrants])

    def measure(self) -> bool:
        options = self.options
        command = shlex.join(["scripts/peers", *sys.argv[1:]])
        about = {peer.name: peer.about for peer in self.peers}
        results = new_results(self.context, command, options.seed, options.budget, about)
        for workload in options.workloads:
            self.measure_workload(workload, results)
            write_json(options.output, results)
        print(format_table(results))
        say(f"wrote {options.output}")
        return all(case["status"] == "ok" for case in results["cases"])


def main() -> int:
    try:
        options = parse_options()
        with ExitStack() as owner:
            comparison = Comparison(options, owner)
            if options.check:
                return 0 if comparison.check() else 1
            return 0 if (comparison.tune() if options.tune else comparison.measure()) else 1
    except (PeersError, OSError) as error:
        say(f"scripts/peers: error: {error}")
        return 1
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())

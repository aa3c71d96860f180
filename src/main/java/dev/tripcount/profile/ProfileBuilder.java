package dev.tripcount.profile;

import dev.tripcount.profile.lines.FunctionLines;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Makes a profile that differs from another in some of its sections. */
public final class ProfileBuilder {
    private Header header;
    private List<FunctionCounts> functions;
    private List<Branch> branches;
    private List<Loop> loops;
    private List<Block> blocks;
    private List<IndirectCall> indirectCalls;
    private Stacks stacks;
    private List<CallCost> callCosts;
    private Map<String, String> inlinedSites;
    private Set<String> directCalls;
    private ProducerRecords producerRecords;
    private List<TestCosts> tests;
    private List<FunctionLines> lines;
    private Parts parts;

    ProfileBuilder(Profile from) {
        header = from.header();
        functions = from.functions();
        branches = from.branches();
        loops = from.loops();
        blocks = from.blocks();
        indirectCalls = from.indirectCalls();
        stacks = from.stacks();
        callCosts = from.callCosts();
        inlinedSites = from.inlinedSites();
        directCalls = from.directCalls();
        producerRecords = from.producerRecords();
        tests = from.tests();
        lines = from.lines();
        parts = from.parts();
    }

    public ProfileBuilder header(Header header) {
        this.header = header;
        return this;
    }

    public ProfileBuilder functions(List<FunctionCounts> functions) {
        this.functions = functions;
        return this;
    }

    public ProfileBuilder branches(List<Branch> branches) {
        this.branches = branches;
        return this;
    }

    public ProfileBuilder loops(List<Loop> loops) {
        this.loops = loops;
        return this;
    }

    public ProfileBuilder blocks(List<Block> blocks) {
        this.blocks = blocks;
        return this;
    }

    public ProfileBuilder indirectCalls(List<IndirectCall> indirectCalls) {
        this.indirectCalls = indirectCalls;
        return this;
    }

    public ProfileBuilder stacks(Stacks stacks) {
        this.stacks = stacks;
        return this;
    }

    public ProfileBuilder callCosts(List<CallCost> callCosts) {
        this.callCosts = callCosts;
        return this;
    }

    public ProfileBuilder inlinedSites(Map<String, String> inlinedSites) {
        this.inlinedSites = inlinedSites;
        return this;
    }

    public ProfileBuilder directCalls(Set<String> directCalls) {
        this.directCalls = directCalls;
        return this;
    }

    public ProfileBuilder producerRecords(ProducerRecords producerRecords) {
        this.producerRecords = producerRecords;
        return this;
    }

    public ProfileBuilder tests(List<TestCosts> tests) {
        this.tests = tests;
        return this;
    }

    public ProfileBuilder lines(List<FunctionLines> lines) {
        this.lines = lines;
        return this;
    }

    public ProfileBuilder parts(Parts parts) {
        this.parts = parts;
        return this;
    }

    public Profile build() {
        return new Profile(
                header,
                functions,
                branches,
                loops,
                blocks,
                indirectCalls,
                stacks,
                callCosts,
                inlinedSites,
                directCalls,
                producerRecords,
                tests,
                lines,
                parts);
    }
}

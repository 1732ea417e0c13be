package dev.schemas.internal.operator;

import dev.schemas.batch.Batch;
import dev.schemas.internal.engine.Feed;
import dev.schemas.internal.engine.Pipe;
import dev.schemas.internal.engine.Reservation;
import dev.schemas.internal.engine.StepCounts;
import dev.schemas.internal.plan.Join;
import dev.schemas.io.Chunk;
import dev.schemas.vector.ConstantVector;
import dev.schemas.vector.Vector;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A hash join: the right input is held in memory and the left streams past it. If the right does not fit, both are
 * spilled by the hash of their keys and joined part by part. The right's most common key is set apart each time, and its rows
 * are held block by block.
 */
final class JoinOperator {
    private static final int WORK_BYTES_PER_ROW = 64;

    private final Join plan;
    private final Execution execution;
    private final StepCounts counts;
    private final Keyed left;
    private final Keyed right;

    private JoinOperator(Join plan, Execution execution) {
        this.plan = plan;
        this.execution = execution;
        this.counts = execution.counts(plan);
        this.left = Keyed.of(plan.left().rowType(), plan.leftKeys());
        this.right = Keyed.of(plan.right().rowType(), plan.rightKeys());
    }

    static Pipe open(Join plan, Execution execution) {
        return new JoinOperator(plan, execution)
                .join(
                        () -> execution.openWith(plan, plan.left(), plan.leftKeys()),
                        execution.openWith(plan, plan.right(), plan.rightKeys()),
                        0);
    }

    private Pipe join(Supplier<Pipe> leftRows, Pipe rightRows, int depth) {
        Reservation memory = execution.reserve(plan);
        List<Scatter> spilled = new ArrayList<>();
        List<LoneKey> lone = new ArrayList<>();
        HeldRows held = new HeldRows(right, memory, WORK_BYTES_PER_ROW, first -> {
            lone.add(LoneKey.mostCommon(first, right.width(), right.type().size()));
            spilled.add(scatter(right, depth, lone.get(0)));
            return spilled.get(0)::add;
        });
        execution.drain(rightRows, (batch, rejects) -> batch, held::add);
        if (spilled.isEmpty()) {
            JoinProbe probe = new JoinProbe(
                    plan,
                    new JoinTable(held.concat(execution.workers()), right.width()),
                    counts,
                    execution.demand(plan).columns());
            return withUnmatchedRight(leftRows.get().then(counts, probe).whenClosed(memory::close), probe);
        }
        List<Part> rightParts = spilled.get(0).finish();
        Scatter leftScatter = scatter(left, depth, lone.get(0));
        spilled.add(leftScatter);
        execution.drain(leftRows.get(), (batch, rejects) -> batch, leftScatter::add);
        List<Part> leftParts = leftScatter.finish();

        return execution
                .inTurn(
                        plan,
                        IntStream.range(0, rightParts.size())
                                .mapToObj(i -> () -> i == rightParts.size() - 1
                                        ? byBlocks(
                                                leftParts.get(i),
                                                rightParts.get(i),
                                                !lone.get(0).hasNull())
                                        : join(
                                                () -> leftParts.get(i).read(counts),
                                                rightParts.get(i).read(counts),
                                                depth + 1)))
                .whenClosed(() -> spilled.forEach(Scatter::close));
    }

    private Scatter scatter(Keyed side, int depth, LoneKey lone) {
        return Scatter.byHash(
                side, execution.workers(), side.width(), side.type().size(), depth, lone);
    }

    private Pipe withUnmatchedRight(Pipe pairs, JoinProbe probe) {
        return !plan.kind().keepsUnmatchedRight()
                ? pairs
                : execution.inTurn(
                        plan,
                        Stream.of(
                                () -> pairs,
                                () -> Pipe.of(
                                        Feed.of(List.of(probe.unmatchedRight()).iterator(), () -> {}), counts)));
    }

    /** Passes the left rows by each block of the right, and notes which matched; those that need it are given at the end. */
    private Pipe byBlocks(Part leftRows, Part rightRows, boolean mayMatch) {
        List<Part.Piece> pieces = leftRows.pieces();
        List<BitSet> matched = pieces.stream().map(piece -> new BitSet()).toList();
        Join.Kind kind = plan.kind().onlyFilters()
                ? Join.Kind.SEMI
                : plan.kind().keepsUnmatchedRight() ? Join.Kind.RIGHT : Join.Kind.INNER;
        Join perBlock = new Join(
                plan.step(),
                kind,
                plan.left(),
                plan.right(),
                plan.leftKeys(),
                plan.rightKeys(),
                plan.residual(),
                plan.rowType());
        StepCounts ofBlocks = new StepCounts(plan.step());
        Stream<Supplier<Pipe>> blocks = rightRows
                .cut(execution.workers().memory().limit() / 32)
                .stream()
                // The rows have one key, so where nothing else counts, one block tells as much as all.
                .limit(plan.kind().onlyFilters() && plan.residual() == null ? 1 : Long.MAX_VALUE)
                .map(block -> () -> {
                    JoinProbe probe = new JoinProbe(
                            perBlock,
                            new JoinTable(block.concat(right.type()), right.width()),
                            ofBlocks,
                            execution.demand(plan).columns());
                    return withUnmatchedRight(
                            eachPiece(
                                    mayMatch ? pieces : List.of(),
                                    i -> marking(
                                            new LazyChunk(() -> probe.apply(
                                                    pieces.get(i).batch().get())),
                                            matched.get(i))),
                            probe);
                });
        Supplier<Pipe> rest = () -> {
            counts.unmatchedRight().add(ofBlocks.unmatchedRight().sum());
            counts.unmatchedLeft()
                    .add(leftRows.rows()
                            - matched.stream().mapToLong(BitSet::cardinality).sum());
            boolean semi = plan.kind() == Join.Kind.SEMI;
            return eachPiece(
                    semi || plan.kind().keepsUnmatchedLeft() ? pieces : List.of(),
                    i -> Chunk.of(rejects -> alone(pieces.get(i).batch().get(), matched.get(i), semi)));
        };
        return execution.inTurn(plan, Stream.concat(blocks, Stream.of(rest)));
    }

    private Pipe eachPiece(List<Part.Piece> pieces, IntFunction<Chunk> chunks) {
        return Pipe.of(
                Feed.of(IntStream.range(0, pieces.size()).mapToObj(chunks).iterator(), () -> {}), counts);
    }

    private Chunk marking(Chunk probing, BitSet matched) {
        return rejects -> {
            Batch pairs = probing.next(rejects);
            for (int row = 0; pairs != null && row < pairs.size(); row++) {
                matched.set(pairs.origins().ordinal(row));
            }
            return pairs != null && plan.kind().onlyFilters() ? pairs.slice(0, 0) : pairs;
        };
    }

    private Batch alone(Batch batch, BitSet matched, boolean wanted) {
        int[] rows = IntStream.range(0, batch.size())
                .filter(row -> matched.get(row) == wanted)
                .toArray();
        return left.rowsOf(batch)
                .gather(rows, rows.length)
                .append(plan.rowType().fields().stream()
                        .skip(left.width())
                        .<Vector>map(field -> ConstantVector.nulls(field.type(), rows.length))
                        .toList());
    }
}

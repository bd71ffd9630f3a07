package io.paddock.itests.drill;

import static io.paddock.itests.drill.Operation.ANY;
import static io.paddock.itests.drill.Operation.read;
import static io.paddock.itests.drill.Operation.refused;
import static io.paddock.itests.drill.Operation.unknown;
import static io.paddock.itests.drill.Operation.write;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class LinearizabilityTest {
    @Test
    void aReadDuringAWriteMaySeeEitherValue() {
        accepts(write(0, 10, 7, ANY, 1), read(1, 2, 0, 0), read(3, 4, 7, 1));
    }

    @Test
    void overlappingWritesMayTakeEitherOrder() {
        accepts(write(0, 10, 7, ANY, 2), write(1, 11, 8, ANY, 1), read(12, 13, 7, 2));
    }

    @Test
    void anUnansweredWriteMayHappenLateUnseenOrNever() {
        accepts(unknown(0, 7, ANY), read(5, 6, 0, 0), read(50, 51, 7, 1));
        accepts(unknown(0, 7, ANY), write(5, 6, 8, ANY, 2));
        accepts(unknown(0, 7, ANY), write(5, 6, 8, ANY, 1));
        accepts(unknown(0, 7, ANY), unknown(1, 8, 0), refused(2, 3, 6, 0), write(5, 6, 9, ANY, 3));
    }

    @Test
    void aStaleReadIsRejected() {
        rejectsTheLast(write(0, 1, 7, ANY, 1), read(2, 3, 0, 0));
    }

    @Test
    void aReadThatGoesBackIsRejected() {
        rejectsTheLast(write(0, 10, 7, ANY, 1), read(1, 2, 7, 1), read(3, 4, 0, 0));
    }

    @Test
    void aReadFromTheFutureIsRejected() {
        rejectsTheLast(unknown(5, 7, ANY), read(1, 2, 7, 1));
    }

    @Test
    void aLostWriteIsRejected() {
        rejectsTheLast(write(0, 1, 7, ANY, 1), write(2, 3, 8, ANY, 1));
    }

    @Test
    void aWriteThatHappenedTwiceIsRejected() {
        rejectsTheLast(write(0, 1, 7, ANY, 2));
        rejectsTheLast(unknown(0, 7, ANY), read(1, 2, 7, 1), read(3, 4, 7, 2));
    }

    @Test
    void twoWinnersOfOneCompareAndSetAreRejected() {
        rejectsTheLast(write(0, 5, 7, 0, 1), write(0, 6, 8, 0, 2));
    }

    @Test
    void aRefusalWithoutCauseOrWithAnEffectIsRejected() {
        rejectsTheLast(refused(0, 1, 7, 0));
        rejectsTheLast(refused(0, 1, 7, 5), read(2, 3, 7, 1));
    }

    private static void accepts(Operation... history) {
        assertThat(Linearizability.violation(List.of(history))).isEmpty();
    }

    private static void rejectsTheLast(Operation... history) {
        assertThat(Linearizability.violation(List.of(history))).contains(history[history.length - 1]);
    }
}

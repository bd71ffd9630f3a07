package io.paddock.itests.soak;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TrendTest {
    @Test
    void warmUpSawTeethAndPeaksAreFlat() {
        assertThat(isFlat(i -> 10 * Math.min(i, 20))).isTrue();
        assertThat(isFlat(i -> 40 + 4 * (i % 5))).isTrue();
        assertThat(isFlat(i -> i == 45 || i == 59 ? 900 : 40)).isTrue();
        assertThat(isFlat(i -> 100 - i)).isTrue();
    }

    @Test
    void aLeakIsNotFlatEvenUnderSawTeethOrIfItBeginsLate() {
        assertThat(isFlat(i -> 40 + 0.2 * i)).isFalse();
        assertThat(isFlat(i -> 40 + 0.2 * i + 4 * (i % 5))).isFalse();
        assertThat(isFlat(i -> 40 + Math.max(0, i - 40))).isFalse();
    }

    private static boolean isFlat(IntToDoubleFunction value) {
        return Trend.of(
                        "heap",
                        IntStream.range(0, 60).mapToDouble(value).boxed().toList(),
                        3)
                .isFlat();
    }
}

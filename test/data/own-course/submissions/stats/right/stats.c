#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

int main() {
    char word[32];
    long long sum = 0, largest = LLONG_MIN;
    while (fscanf(stdin, "%31s", word) != EOF) {
        long long value = atoll(word);
        sum += value;
        largest = value > largest ? value : largest;
    }
    if (largest == LLONG_MIN) {
        fputs("no numbers", stderr);
        exit(2);
    }
    printf("sum %lld\nlargest %lld", sum, largest);
}

// A matrix on the GPU, and the memory behind it.
#pragma once

#include <optional>

#include "lp/cuda/held.h"
#include "lp/cuda/strips.h"

namespace incumbent {

struct HeldTiles {
  TiledMatrix view;
  Tiling tiling;
  HeldArray<Tile> tiles;
  HeldArray<int32_t> start, index;
  HeldArray<std::byte> values;
  HeldArray<double> segmentSums;
  HeldArray<unsigned> arrivals;

  size_t bytes() const { return tiles.bytes() + start.bytes() + index.bytes() + values.bytes(); }
};

struct HeldStrips {
  StripMatrix view;
  HeldArray<Strip> strips;
  HeldArray<int32_t> panelStart;
  HeldArray<uint16_t> column;
  HeldArray<std::byte> values;

  size_t bytes() const { return strips.bytes() + column.bytes() + values.bytes(); }
};

/// Tiles, strips, or a product of the two: the strips then hold pieces of rows, and the tiles, whose entries
/// are all 1, add up each row's pieces.
struct CudaMatrix {
  int columns;
  std::optional<HeldTiles> tiled;
  std::optional<HeldStrips> stripped{};
  HeldArray<double> pieceSums{};

  /// What a sweep moves, without the vector.
  size_t bytes() const {
    return (tiled ? tiled->bytes() : 0) + (stripped ? stripped->bytes() : 0) + 2 * pieceSums.bytes();
  }
};

}  // namespace incumbent

// The entry point of an addon that only sabotages the card, for use beside the product's.
#include "sabotage.h"

NODE_API_MODULE(sabotage, exportSabotage)
